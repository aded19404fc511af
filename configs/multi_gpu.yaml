# For `accelerate launch --config_file`. `--num_processes N` overrides the number of GPUs.
compute_environment: LOCAL_MACHINE
distributed_type: MULTI_GPU
num_machines: 1
num_processes: 2
gpu_ids: all
mixed_precision: bf16
use_cpu: false
