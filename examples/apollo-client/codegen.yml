schema: ../../schema/schema.graphql
documents: src/main.ts
emitLegacyCommonJSImports: false
generates:
  src/generated/:
    preset: client
    presetConfig:
      fragmentMasking: false
    config:
      useTypeImports: true
      strictScalars: true
      scalars:
        DateTime: string
        JSON: unknown
        PartialDate: { input: string | number, output: string }
