layer: application
language: typescript
tags: [stack]
