"""Writers: `Assessment` records to files and to HTML."""
