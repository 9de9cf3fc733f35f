apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: noughts
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: noughts
