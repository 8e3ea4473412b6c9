# Copy this to .github/workflows/ in your generator's repository. README.md says what it expects there.
name: nightly benchmark

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  benchmark:
    # Exact versions: a release of one evaluator identity cannot be compared with that of another.
    runs-on: ubuntu-22.04
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    env:
      SHA: ${{ github.sha }}
    steps:
      - uses: actions/checkout@v4
      - uses: oven-sh/setup-bun@v2
        with:
          bun-version: 1.5.0

      - name: Install exgen and its sandbox
        env:
          EXGEN: ${{ vars.EXGEN }}
        run: |
          sudo apt-get update && sudo apt-get install -y bubblewrap
          bun add --global "$EXGEN"

      - name: Generate, evaluate and release
        id: study
        env:
          MY_API_KEY: ${{ secrets.MY_API_KEY }}
        # An outage pauses the study, which ends this step with exit code 3. The last step then says what is missing.
        run: exgen study benchmark.yaml --id nightly --set "systems.mine.version=$SHA"

      # To make this night the baseline, unpack it to baseline/ and commit that.
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: .exgen/releases/nightly
          include-hidden-files: true

      - name: Compare with the baseline
        id: gate
        if: ${{ !cancelled() }}
        run: |
          code=0
          exgen compare ./baseline nightly --fail-on-regression --max-drop 15% > comparison.txt 2>&1 || code=$?
          sed 's/^/    /' comparison.txt >> "$GITHUB_STEP_SUMMARY"
          case $code in
            0) ;;
            1) echo "::error title=Regression::The generator got worse. The job summary lists the cases." ;;
            3) echo "::error title=No answer::Results are missing, so this is neither a pass nor a regression." ;;
            *) echo "::error title=Not comparable::The job summary says why. You may need a new baseline." ;;
          esac
          exit $code
