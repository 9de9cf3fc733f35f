# Two replicas that share a PostgreSQL database. They need a secret named noughts, whose
# keys deployment.yaml lists, and an HTTPS ingress that leads to the service.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - deployment.yaml
  - service.yaml
  - disruption-budget.yaml
images:
  # Name the image that you built from the Dockerfile and pushed.
  - name: noughts
    newName: noughts
    newTag: dev
