# Lead /discord/interactions and /telegram/webhook here. The metrics' port is left out, so
# that no ingress can publish it: Prometheus scrapes each pod.
apiVersion: v1
kind: Service
metadata:
  name: noughts
  labels:
    app.kubernetes.io/name: noughts
spec:
  selector:
    app.kubernetes.io/name: noughts
  ports:
    - {name: http, port: 80, targetPort: http}
