from hubmodels.cli import main

raise SystemExit(main())
