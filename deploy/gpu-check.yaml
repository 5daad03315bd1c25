# Benchmarks one GPU and checks its answers. The Job fails if they are wrong, or if it has no GPU.
apiVersion: batch/v1
kind: Job
metadata:
  name: rungs-gpu-check
spec:
  backoffLimit: 0
  activeDeadlineSeconds: 600
  template:
    spec:
      restartPolicy: Never
      tolerations:
        - key: nvidia.com/gpu
          operator: Exists
          effect: NoSchedule
      containers:
        - name: nbody
          image: rungs:1.0.0  # Under the name that your cluster pulls it by.
          args: ["nbody", "-gpu", "-benchmark", "-compare"]
          resources:
            limits:
              nvidia.com/gpu: 1
