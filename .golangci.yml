version: "2"

run:
  build-tags: [external, soak]

formatters:
  enable: [gofmt]

linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, rowserrcheck, unconvert]
  exclusions:
    presets: [std-error-handling]
  settings:
    staticcheck:
      dot-import-whitelist:
        - github.com/mmcloughlin/avo/build
        - github.com/mmcloughlin/avo/operand
        - github.com/mmcloughlin/avo/reg
    # Imports run one way. Each rule lists what its packages may not import.
    depguard:
      rules:
        langs:
          files: ["**/langs/**"]
          allow: [$gostd, golang.org/x/text, xinfotabs/langs, xinfotabs/internal/testenv]
        linearize:
          files: ["**/linearize/*.go", "!$test"]
          deny: [{pkg: xinfotabs/translate}, {pkg: xinfotabs/quality}, {pkg: xinfotabs/internal}]
        translate:
          files: ["**/translate/*.go", "!$test"]
          deny: [{pkg: xinfotabs/linearize}, {pkg: xinfotabs/quality}, {pkg: xinfotabs/internal}]
        quality:
          files: ["**/quality/*.go", "!$test"]
          deny: [{pkg: xinfotabs/internal}]
        adapters:
          files: ["**/linearize/*/**", "**/translate/*/**", "!$test"]
          deny: [{pkg: xinfotabs/quality}]
        library:
          files: ["**/linearize/**", "**/translate/**", "**/quality/**", "!$test"]
          deny: [{pkg: xinfotabs/internal/build}, {pkg: xinfotabs/internal/lineup}, {pkg: xinfotabs/internal/dataset}]
        below-build:
          files: ["**/internal/{dataset,engine,lineup,premise,records}/**", "!$test"]
          deny: [{pkg: xinfotabs/internal/build}]
        engine:
          files: ["**/internal/engine/**"]
          deny:
            - {pkg: xinfotabs/linearize}
            - {pkg: xinfotabs/translate}
            - {pkg: xinfotabs/quality}
            - {pkg: xinfotabs/internal/dataset}
            - {pkg: xinfotabs/internal/lineup}
        kernel:
          files: ["**/internal/engine/kernel/*.go"]
          allow: [$gostd, golang.org/x/sys]
        tensor:
          files: ["**/internal/engine/tensor/**"]
          allow: [$gostd, xinfotabs/internal/engine/kernel]
        layer:
          files: ["**/internal/engine/layer/**"]
          allow: [$gostd, xinfotabs/internal/engine/tensor]
        model:
          files: ["**/internal/engine/model/**", "**/internal/engine/weights/**"]
          deny: [{pkg: xinfotabs/internal/engine/kernel}, {pkg: xinfotabs/internal/engine/search}]
