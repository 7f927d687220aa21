layer: application
language: go
tags: [stack]
