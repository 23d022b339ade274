apiVersion: tides/v1beta1
kind: TideTable
metadata:
  name: spring
spec:
  highWater: "06:10"
