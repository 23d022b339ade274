apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: dockhand
spec:
  template:
    spec:
      containers:
        - name: dockhand
          image: example.org/harbourd/dockhand:2.2.1
          args:
            - --legacy-piers=north,south
            - --dry-dock-timeout=90s
            - --feature-gates=TidalDrift=false
        - name: lookout
          image: example.org/lookout:1.0.0
          args:
            - --legacy-piers=north
