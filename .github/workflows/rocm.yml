# The suite on a self-hosted runner with an AMD GPU. Pull requests do not start it, since they would
# run a stranger's code on that machine.
name: rocm
on:
  workflow_dispatch:
    inputs:
      level:
        description: How much to run
        type: choice
        default: standard
        options: [smoke, standard, exhaustive]
  schedule:
    - cron: '17 3 * * *'
permissions:
  contents: read
concurrency: rocm

jobs:
  conform:
    runs-on: [self-hosted, linux, rocm]
    timeout-minutes: 240
    steps:
      - uses: actions/checkout@v4
      # With --target gpu, a missing GPU is a failure and never a simulated run. Take --allow out
      # if the GPU drives a display or is shared.
      - run: ci/conform --target gpu --allow all --level "$LEVEL"
        env:
          LEVEL: ${{ inputs.level || 'standard' }}
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: results
          path: build/results
