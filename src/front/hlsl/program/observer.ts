// Lets a tool see where names are declared and used. A template tells of its names once for each instance.

import type { Position } from "../../../core/source/sources.ts";
import type { Stage } from "../../../core/source/stage.ts";
import type { Constant } from "../../../core/types/constant.ts";
import type { Qualifier } from "../../../core/types/qualifier.ts";
import type { Decl, VariableDecl } from "./declarations.ts";
import type { Ty } from "./terms.ts";

/** The position of a name that follows a dot is that of the dot, and of one that follows `::` that of its qualifier. */
export interface HlslObserver {
  /** Before anything is checked. */
  opened(questions: Questions): void;
  declared(declaration: Decl): void;
  used(position: Position, declaration: Decl): void;
  /** `name` follows a dot after a value of the type, which may have no such member. */
  selected(position: Position, name: string, type: Ty): void;
  /** The variable or member that a global has become, which is where its binding shows. */
  lowered(declaration: Decl, made: { readonly qualifier: Qualifier }): void;
}

/** What a tool may ask, once the program has been checked. */
export interface Questions {
  /** What may follow a value of the type and a dot. */
  membersOf(type: Ty): readonly Decl[];
  /** Undefined unless it is a constant. */
  valueOf(variable: VariableDecl): Constant | undefined;
  /** Those of the entry points that the file has. */
  stages(): readonly Stage[];
}
