# Accents, other scripts, right-to-left text and a character beyond 16 bits.
fluidVersion: "0.7.4"
kind: DataProduct
id: ferry-crossings
name: Fährüberfahrten 渡船 🚢
description: "Traversées « à l’heure » — Переправы, عبّارات"
domain: navegação
metadata:
  owner:
    team: équipe-données
    email: ferries@example.com
tags: [größe, 日本語, ελληνικά]
labels:
  région: Île-de-Bréhat
exposes:
  - exposeId: crossings
    kind: table
    description: Alle Überfahrten
    binding:
      platform: local
      format: parquet
      location: { path: ./données/traversées }
    contract:
      schema:
        - { name: départ, type: timestamp, required: true }
        - { name: 乗客数, type: integer, required: false }
consumes: []
builds:
  - id: load_crossings
    pattern: embedded-logic
    engine: sql
    properties: { sql: "SELECT * FROM journal WHERE port = 'Tromsø'" }
    outputs: [crossings]
environments:
  préproduction:
    metadata:
      labels: { cloud.accountId: "111122223333" }
