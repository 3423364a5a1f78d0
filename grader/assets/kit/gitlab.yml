check:
  image: debian:13
  timeout: 10m
  before_script:
    - apt-get update -qq
    - apt-get install -y -qq --no-install-recommends @PACKAGE@
  script:
    # Green means that no visible point is lost. Add --min-score 80% to the last line for a lower bar.
    - sh ./assay check --format junit > report.xml || true
    - sh ./assay check
  artifacts:
    when: always
    reports:
      junit: report.xml
