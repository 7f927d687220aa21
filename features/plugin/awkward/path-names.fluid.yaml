# Each name that a plugin might put in a path tries to leave the folder.
fluidVersion: "0.7.4"
kind: DataProduct
id: ../../pilot-logs
name: ../../Pilot Logs
description: Names that look like paths.
domain: ../../shipping
metadata:
  owner:
    team: ../../pilots
    email: pilots@example.com
tags: [../../daily]
exposes:
  - exposeId: ../../boardings
    kind: table
    binding:
      platform: local
      format: parquet
      location: { path: ./data/boardings }
    contract:
      schema:
        - { name: vessel_id, type: string, required: true }
consumes: []
builds:
  - id: ../../load_boardings
    pattern: embedded-logic
    engine: sql
    properties: { sql: SELECT vessel_id FROM pilot_log }
    outputs: [../../boardings]
environments:
  ../../dev: {}
  ..\..\staging: {}
  /srv/production: {}
  C:\recovery: {}
