// A module in Markdown, whose code is in its fenced blocks.

const FENCE = /^ {0,3}(`{3,}|~{3,})\s*(\S*)/;

/** The blocks that are marked `slang` or not at all. Every other line is left empty, so that the code keeps its lines. */
export function codeOfMarkdown(text: string): string {
  let open: { readonly fence: string; readonly isCode: boolean } | undefined;
  const lines = text.split(/\r\n?|\n/).map((line) => {
    const [, fence, language] = FENCE.exec(line) ?? [];
    if (open === undefined) {
      if (fence !== undefined) open = { fence, isCode: language === "" || language === "slang" };
    } else if (fence?.startsWith(open.fence) && language === "") open = undefined;
    else if (open.isCode) return line;
    return "";
  });
  return lines.join("\n");
}
