apiVersion: apps/v1
kind: Deployment
metadata:
  name: noughts
  labels:
    app.kubernetes.io/name: noughts
spec:
  replicas: 2
  # A rejected token ends a new pod within this time, before it can replace an old one.
  minReadySeconds: 15
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels:
      app.kubernetes.io/name: noughts
  template:
    metadata:
      labels:
        app.kubernetes.io/name: noughts
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9090"
    spec:
      automountServiceAccountToken: false
      # Kubernetes would add NOUGHTS_ variables of its own.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: noughts
      containers:
        - name: noughts
          image: noughts
          env:
            # Every key is required: without one, each replica would keep a database of its
            # own, or poll for the same updates. An empty token turns its platform off.
            - name: NOUGHTS_DATABASE_URL
              valueFrom:
                secretKeyRef: {name: noughts, key: NOUGHTS_DATABASE_URL}
            - name: NOUGHTS_DISCORD_TOKEN
              valueFrom:
                secretKeyRef: {name: noughts, key: NOUGHTS_DISCORD_TOKEN}
            - name: NOUGHTS_DISCORD_PUBLIC_KEY
              valueFrom:
                secretKeyRef: {name: noughts, key: NOUGHTS_DISCORD_PUBLIC_KEY}
            - name: NOUGHTS_TELEGRAM_TOKEN
              valueFrom:
                secretKeyRef: {name: noughts, key: NOUGHTS_TELEGRAM_TOKEN}
            - name: NOUGHTS_TELEGRAM_WEBHOOK_URL
              valueFrom:
                secretKeyRef: {name: noughts, key: NOUGHTS_TELEGRAM_WEBHOOK_URL}
            # Any visitor can use the chat page, and this port is public.
            - {name: NOUGHTS_WEB_ENABLED, value: "false"}
            - {name: NOUGHTS_HTTP_LISTEN, value: ":8080"}
            - {name: NOUGHTS_METRICS_LISTEN, value: ":9090"}
            - {name: NOUGHTS_LOG_FORMAT, value: json}
            # Collect garbage harder before the memory limit is reached.
            - {name: GOMEMLIMIT, value: 200MiB}
          ports:
            - {name: http, containerPort: 8080}
            - {name: metrics, containerPort: 9090}
          # This passes once the migrations have run and one platform has been reached, so a pod
          # can start while the other is down.
          startupProbe:
            httpGet: {path: "/readyz?any", port: http}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 150
          # Not /readyz: an outage of the database or of one platform fails it on every replica
          # at once, which would cut off the other platform, and the error messages to players.
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 5
            timeoutSeconds: 2
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
          lifecycle:
            # Keep answering until the ingress has stopped sending presses here.
            preStop:
              sleep: {seconds: 5}
          resources:
            requests: {cpu: 100m, memory: 128Mi}
            limits: {cpu: "1", memory: 256Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
