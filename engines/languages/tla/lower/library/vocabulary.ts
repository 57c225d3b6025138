/**
 * What TLC meets as it reads its own text of each module, which decides the order of a spec's strings: the modules that it
 * extends; those that it instantiates; its short names and numbers, as they first appear; and any strings that become keys.
 */
export const VOCABULARY: Record<string, string> = {
  Naturals: ';; a b n',
  Integers: 'Naturals;; a 0',
  Reals: 'Integers;; a b m Infinity i r',
  Sequences: '; Naturals; Seq S 1 n Len s t i Append e Head Tail m Test F 0',
  FiniteSets: '; Naturals Sequences; S seq Seq s n 1 Len CS T 0 x',
  TLC: `; Naturals Sequences FiniteSets; Print out val Assert v n TLCGet i TLCSet d e x f g S w s Op
    Perm p 1 Len j Any a b TLCEval`,
  Bags: 'TLC; Naturals; B n 0 S e 1 B1 B2 d Sum f DSum elt x y Combine i Biggest Range r s RSB BB F',
  Json: '; Sequences FiniteSets TLC; F D d value val',
  TLCExt: `; TLC Integers; a b err exp e TLCError s Assert key n Op val oldVal v TLCSet Trace CE str
    TLCDefer bool TLCCache closure TLCFP var i`,
  RealTime: 'Reals;; now RTBound A v D E TNext t 0 Timer RTnow r',
  Randomization: '; Naturals FiniteSets; k S T n i 1 5',
  Toolbox: '; Naturals FiniteSets TLC; f 0 TLCGet 1',
  Folds: ';; op base f choose S iter s x',
  Functions: `Integers Folds;; Restrict f S x Test narrow wide Range g T e Inverse t s a b M op base fun indices i 0`,
  FiniteSetsExt: `Integers FiniteSets Folds Functions;; op base set x s 0 y 1 acc S A B Quantify P kSubset k Max
    Min Choices Sets Ts f T Range`,
  SequencesExt: `Sequences Naturals FiniteSets FiniteSetsExt Folds Functions Bags TLC;; s i x Range S f 1 D j op
    set n m 0 Contains e Len Reverse Remove t old new seq Test I Min from to Max v Cons elt Snoc
    Append Front Last Prefixes l P prefix longest other Suffixes a b base y seqs flatten Zip u last
    r suffix z match comp p q R T g`,
  BagsExt: '; Bags Integers Folds; B x e 1 op base f choose handle pow n 0 S y',
  Quorum: ';; S QS Q1 Q2',
  Relation: 'Naturals FiniteSets;; R S x op p 1 2 y z N trcl n 0 rtrcl',
  Graphs: `Naturals Sequences FiniteSets SequencesExt Relation;; G node edge H e 2 1 Path p Seq i Len j m n
    C N u Cu r f U V S Roots Leaves`,
  UndirectedGraphs: `; Naturals Sequences SequencesExt FiniteSets Folds Functions; G node edge e a b H Path p Seq i 1
    Len j m n S T s t`,
  VectorClocks: `Naturals Sequences Functions;; v1 v2 i j log clock 1 Len Fill c D d 0 vci vcj node domain newlog f Range`,
  Bitwise: '; Integers; And x y n m exp 2 0 1 Or xdm ydm Xor Not a shiftR pos odd z',
  Combinatorics: 'Naturals;; n 0 1 choose k',
  DyadicRationals: `; FiniteSets Integers Sequences FiniteSetsExt TLC; Divides p q d 1 Divisors GCD n m Max Rational
    num den Reduce gcd r i 0 2 Zero One Add lcn qq pp Half`,
  Statistics: 'Naturals;; expected actual alpha',
  DifferentialEquations: '; Reals Sequences; r 0 a b s Nbhd e df f d n k g gg 1 D Len i',
  IOUtils: `; TLC Integers Sequences SequencesExt; val compress value dest options r stdout stderr src
    IOExec command env IOEnv atoi str i zeroPadN n width s padLen Len zeros 1 acc z`,
  SVG: `; Naturals Sequences Integers TLC FiniteSets IOUtils; Merge r1 r2 D1 D2 k SVGElem name attrs
    children Line x1 y1 x2 y2 svgAttrs Circle cx cy r Rect x y w h width height Text text Image href
    Group Svg SVGDoc vbX vbY vbW vbH elem n m 0 nodes edges options f from to segment svg IO
    zeroPadN 3 format charset;
    line circle rect text xlink:href image g svg xmlns:xlink xmlns viewBox`,
  HTML: `; Sequences SequencesExt; HTMLFill string args f str x 2 1 str1 str2 header body name value
    children HTMLLink type title HTMLBody id HTMLBox size HTMLText text HTMLSVG viewBox HTMLSize
    width height fromID destID color events key file`,
  CSV: '; TLC Integers; CSVWrite template val file record delim headers CSVRead columns n',
  GraphViz: ';; G VL EL',
  ShiViz: '; Integers Json TLC Toolbox; host i 1 pc p TLCEval Host clock n 0 sum F G d vclock Clock',
  TLAPS: `;; SMT SMTT X CVC3 CVC3T CVC4 CVC4T Yices veriT veriTT Zipper Z3 Z3T Spass LS4 LS4T PTL Zenon
    Isa Y S T x Auto Force Blast Lambdify Op Trivial`,
  NaturalsInduction: 'Integers;; P 0 n 1 m k Def g h i f f0 S v ff gg c',
  WellFoundedInduction: `NaturalsInduction;; R S i j k f n 1 T RR x y WFMin P Def g h ss U TCTCTC TCRTC RTCTC s 2 R1 R2 S1 S2 ff`,
  FiniteSetTheorems: 'FiniteSets Integers Functions WellFoundedInduction;; S n 1 T f Op x y 0 a b s P ss 2 U',
  SequenceTheorems: `Sequences Functions; NaturalsInduction TLAPS; S Seq 1 n T seq Len 0 e i j s t s1 s2 u idRight
    idLeft v m Range Head Tail 2 Restrict k elt Append f P`,
  BagsTheorems: 'Bags; Naturals; e B 0 Scaling n i seq x Range A C m 1 S B1 B2 B3 Seq',
  FiniteSetsExtTheorems: `FiniteSetsExt FiniteSets Integers;; op base S x Typ t u v T 0 1 s f g y Max a b Min U Q1 Q2 2`,
  FiniteSetsExt_theorems: 'FiniteSetsExt FiniteSets Naturals;; op 0 S e s op1 op2',
  FoldsTheorems: 'Folds FiniteSets;; op base f choose S T x fS chS U fT chT bij s t s1 s2 g Typ u v',
  FunctionTheorems: `Functions Integers FiniteSets;; S T f A Restrict x Range y Inverse F a b t s U G R 1 n m 0 op
    base fun indices i Typ u g v j D c`,
  GraphTheorems: `Graphs Sequences;; G p Path Reverse m n q Len 1 Tail i j node a b c r S e edge 2 H s leaf parent nd T E`,
  QuorumTheorems: 'Quorum Integers FiniteSets;; S QS Q1 Q2 s Q 2',
  SequencesExtTheorems: `Sequences SequencesExt Functions Integers WellFoundedInduction;; S n s Seq Len seq elt Cons 1
    Head Tail i 2 x y Append e ls rs f t P Contains Range T op z 0 m j Front Last Reverse s1 s2 u
    Restrict Def g h pre suf f0 v base Typ Max Min`,
};
