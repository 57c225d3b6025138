/**
 * How a definition is known to be one of CommunityModules, with nothing installed: the result of `digestOf` for each
 * wording that an operator with Java code has had there, up to the commit a8068a4.
 */
export const RELEASED_DEFINITIONS: Record<string, string> = {
  BagsExt: `7c61ff76 81f61da3`,
  Bitwise: `4b0252ef 50978f3c 58652127 8db574ef 92219199`,
  CSV: `0556a54a 3aaafcac b399850d cc6b6669`,
  Combinatorics: `c084e002`,
  DyadicRationals: `e689e0c4`,
  FiniteSetsExt: `1c68d43a 97641ed0 e2ff4298`,
  Functions: `262d797c dc40ff59 ecc856d2 fbdd5e6e fdba7fc0`,
  GraphViz: `361bfd2f`,
  Graphs: `035feec4 263d1a7a 3b4ac751 6ebe6eb0 97cff5ea`,
  IOUtils: `001a0201 10957d72 2b22960f 5056b6b7 541f1cde 5ab4b762 83d749ae 8c1277b9 a025e8c3 fb709247`,
  SVG: `2553f67b 518aa75c 7d0c7220 b87d3e3f dfa9b7dd f6f9170e faf2f790`,
  SequencesExt: `02e78c40 099ebf43 2559dca2 40b16379 49b0a222 4a14ac8b 4e8a073e 4f0a1d3c 6e5fc37f 78772540 86fd6ae6
    8949ecf9 8dc5f6a0 94ea7927 a0183c7b a17f3990 adb05715 b20ef6a8 d683520f e02542c5 e0bbfaad e21561d1
    e6c23b66 e880f1cc fce4c797`,
  Statistics: `694d403c`,
  UndirectedGraphs: `0494c1c0 3b4ac751 6ebe6eb0 7b4e44aa 8f5c6cc2 ac0a0530`,
  VectorClocks: `b211555b`,
};
