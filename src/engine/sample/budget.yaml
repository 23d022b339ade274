apiVersion: policy/v1beta1
kind: PodDisruptionBudget
metadata:
  name: till
spec:
  minAvailable: 1
  selector: {}
