# Save as .github/workflows/tspec.yml. It expects TSpec's archive as tools/tspec.tar.gz, and your specs in specs/.
name: TSpec
on: [push, pull_request]
permissions:
  contents: read
jobs:
  tspec:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          lfs: true
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-package: jre
          java-version: "25"
      - name: Unpack TSpec
        run: mkdir -p .tspec && tar -xzf tools/tspec.tar.gz -C .tspec --strip-components=1
      - name: Run the specs
        run: .tspec/tspec run specs/*.tspec --out tspec-out
      - name: Keep report.html, junit.xml and the traces
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: tspec-out
          path: tspec-out/
