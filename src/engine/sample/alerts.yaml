groups:
  - name: fog
    rules:
      - alert: ThickFog
        expr: rate(foghorn_blasts[5m]) > 3
