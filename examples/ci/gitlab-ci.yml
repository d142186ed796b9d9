# Save as .gitlab-ci.yml. It expects TSpec's archive as tools/tspec.tar.gz, and your specs in specs/.
tspec:
  image: eclipse-temurin:25-jre
  timeout: 1h
  script:
    - mkdir -p .tspec && tar -xzf tools/tspec.tar.gz -C .tspec --strip-components=1
    - .tspec/tspec run specs/*.tspec --out tspec-out
  artifacts:
    when: always
    paths:
      - tspec-out/
    reports:
      junit: tspec-out/junit.xml
