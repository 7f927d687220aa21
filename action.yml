name: Stackproof
description: Check an IDP stack or a FLUID plugin against its contract. Needs Node.js 20.19 or later on the PATH.

inputs:
  stack:
    description: The folder with stack.json.
  start:
    description: Whether to start the stack. With "false", IDP_WEB_URL and IDP_BFF_URL say where it runs.
    default: "true"
  plugin:
    description: A plugin TARGET, to check in place of a stack.
  tags:
    description: A tag expression that narrows the run.
  shard:
    description: One share of the scenarios, as I/N.
  out:
    description: The folder for index.html, junit.xml, messages.ndjson and conformance.json.
    default: reports

outputs:
  verdict:
    description: conformant, partial or nonconformant. It is empty after a runner error.
    value: ${{ steps.check.outputs.verdict }}

runs:
  using: composite
  steps:
    - name: Install Stackproof
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --include=dev --no-audit --no-fund
    - id: check
      name: Check the contract
      shell: bash
      # Inputs reach the script as variables, so that their text is never read as shell.
      env:
        STACK: ${{ inputs.stack }}
        START: ${{ inputs.start }}
        PLUGIN: ${{ inputs.plugin }}
        TAGS: ${{ inputs.tags }}
        SHARD: ${{ inputs.shard }}
        OUT: ${{ inputs.out }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh"
