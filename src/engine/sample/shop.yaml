apiVersion: batch/v1beta1
kind: CronJob
metadata:
  name: count-the-stock
spec:
  schedule: "0 3 * * *" # after closing time
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: count
              image: example.org/shop/count:4.1
---
apiVersion: autoscaling/v2beta1
kind: HorizontalPodAutoscaler
metadata:
  name: till
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: till}
  maxReplicas: 8
  metrics:
    - type: Resource
      resource:
        name: cpu
        targetAverageUtilization: 70
