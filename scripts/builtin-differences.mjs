// Where our built-ins differ from glslang's, and why. compare-builtins.mjs starts a line with "-" for what only glslang
// has, and with "+" for what only we have. `dialects` limits a reason to those whose names match.

export const DIFFERENCES = [
  {
    reason: "Not supported yet: they need ray queries, hit objects, cooperative types, tensors or tile images.",
    lines:
      /^- (rayQuery|hitObject|reorderThread|trace|fetchMicro|\w*([cC]oop|[tT]ensor|Attachment)|gl_(Matrix|Component|Layout|Enable)|bitcastQCOM|extractSub)/,
  },
  {
    reason: "Not supported yet: long vectors, and floats other than those of IEEE 754.",
    lines:
      /^- (.*\b(vector|bfloat16|float(e\dm\d|ue8m0|mxint8))|\w*([bB][fF]loat|[fF]loate\dm\d|fe\dm\d|e8m0|mxint8)|saturatedConvert)/,
  },
  {
    reason: "glslang declares these by accident: no specification has them, and calling one fails to link.",
    lines: /^- ((sparseT|t)exel(Proj|Grad)|halhBits)|^\+ halfBitsToInt16: int16_t3/,
  },
];
