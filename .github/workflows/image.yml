name: Image

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read
  packages: write

jobs:
  image:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - run: docker build --tag stackproof .
      - name: Check the Node.js reference stack from inside the image
        run: |
          make -C stacks/nodejs/react-fastify/rest build
          docker run --rm --volume "$PWD/stacks/nodejs/react-fastify/rest:/stack:ro" stackproof stack /stack --start
      - name: Publish
        if: github.event_name == 'push'
        env:
          TOKEN: ${{ github.token }}
        run: |
          image="ghcr.io/${GITHUB_REPOSITORY,,}"
          echo "$TOKEN" | docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin
          for tag in $(sh scripts/image-tags.sh "$GITHUB_REF"); do
            docker tag stackproof "$image:$tag"
            docker push "$image:$tag"
          done
