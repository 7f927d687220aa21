# No description, exposes, consumes or builds: not even as empty lists.
fluidVersion: "0.7.4"
kind: DataProduct
id: buoy-readings
name: Buoy Readings
metadata:
  owner:
    team: hydrography
    email: hydrography@example.com
