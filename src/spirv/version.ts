// The versions of SPIR-V.

/** The word that stands in a module's header. */
export enum SpirvVersion {
  None = 0,
  V1_0 = 0x10000,
  V1_1 = 0x10100,
  V1_2 = 0x10200,
  V1_3 = 0x10300,
  V1_4 = 0x10400,
  V1_5 = 0x10500,
  V1_6 = 0x10600,
}
