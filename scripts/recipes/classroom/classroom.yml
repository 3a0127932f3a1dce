# GitHub's grading reporter, with or without Classroom. Put this in .github/workflows/ of the
# template, and the solveur of `scripts/install --for-linux` in .github/.
# The reporter needs both names as they are. Students can read their repository, so it holds no
# tests: each run draws new ones.
name: Autograding Tests
on: [push, workflow_dispatch]
permissions:
  checks: write
  actions: read
  contents: read
jobs:
  run-autograding-tests:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Install the sandbox
        run: |
          sudo apt-get update && sudo apt-get install -y bubblewrap
          sudo sysctl -e kernel.apparmor_restrict_unprivileged_userns=0
      - id: solveur
        # Status 1 only means that marks were lost.
        run: |
          result=$(.github/solveur grade --submission . --lenient --format classroom --save "$RUNNER_TEMP/saved") || [ $? -eq 1 ]
          test -n "$result"
          echo "result=$result" >>"$GITHUB_OUTPUT"
      - uses: classroom-resources/autograding-grading-reporter@v1
        env:
          SOLVEUR_RESULTS: ${{ steps.solveur.outputs.result }}
        with:
          runners: solveur
