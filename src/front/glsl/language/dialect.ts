// The language that one shader is written in: its version, profile, stage, target and the extensions now on.
// This is the one place that reads feature rows.

import type { Code } from "../../../core/source/codes.ts";
import type { Diagnostics } from "../../../core/source/diagnostics.ts";
import type { Position } from "../../../core/source/sources.ts";
import { isAmong, type Stage, type Stages, stageNames } from "../../../core/source/stage.ts";
import { SpirvVersion, type Target } from "../../../core/source/target.ts";
import type { Profile } from "../../../core/tree/module.ts";
import type { Extension } from "./extensions.ts";
import type { RelaxedVulkanOptions } from "./options.ts";

/** When something is part of the language. A row without `desktop` and `es` depends on its extensions alone. */
export interface Feature {
  /** The first version that has it without an extension; left out if there is none. */
  readonly desktop?: number;
  readonly es?: number;
  /** Takes the place of `es` in WebGL. */
  readonly webGl?: number;
  /** Any one of these brings it to earlier versions. */
  readonly extensions?: readonly Extension[];
  /** The same, for one family of versions only. */
  readonly desktopExtensions?: readonly Extension[];
  readonly esExtensions?: readonly Extension[];
  /** The first desktop version that warns of it. */
  readonly deprecated?: number;
  /** The first version that lacks it. The compatibility profile loses nothing. */
  readonly removedFromCore?: number;
  readonly removedFromEs?: number;
  readonly stages?: Stages;
  readonly target?: TargetRule;
  /** The least SPIR-V version, where SPIR-V is made. */
  readonly spirv?: SpirvVersion;
}

export type TargetRule =
  "vulkan" | "not-vulkan" | "not-strict-vulkan" | "spirv" | "not-spirv" | "not-strict-spirv" | "opengl-source";

/** To spread into a row that only its stage or target restricts. */
export const EVERY_VERSION = { desktop: 0, es: 0 } as const;

export type Behaviour = "require" | "enable" | "warn" | "disable";

const NO_EXTENSIONS: readonly Extension[] = [];

const TARGET_COMPLAINTS: Readonly<Record<TargetRule, string>> = {
  vulkan: "is only allowed when compiling for Vulkan",
  "not-vulkan": "is not allowed when compiling for Vulkan",
  "not-strict-vulkan": "is not allowed when compiling for Vulkan, unless its rules are relaxed",
  spirv: "is only allowed when compiling to SPIR-V",
  "not-spirv": "is not allowed when compiling to SPIR-V",
  "not-strict-spirv": "is not allowed when compiling to SPIR-V",
  "opengl-source": "is only allowed when OpenGL's source is compiled for Vulkan",
};

export class Dialect {
  readonly isEs: boolean;
  readonly isVulkan: boolean;
  readonly makesSpirv: boolean;
  /** See opengl-source.ts. */
  readonly takesOpenGl: boolean;
  /** GLSL ES 1.00 or 3.00, as browsers read it. See webgl.ts. */
  readonly isWebGl: boolean;
  /** Whether the text itself goes to WebGL, so that its restrictions hold. */
  readonly isForWebGl: boolean;
  /** Whether anything but directives has been read. */
  hasCode = false;
  followsPrelude = false;
  /** Whether an engine adds to the text what the compiler does not see. See `Prelude.unseenNames`. */
  isOpen = false;
  /** The extensions that are not disabled. `#extension` changes it. */
  readonly behaviours = new Map<Extension, Exclude<Behaviour, "disable">>();

  constructor(
    readonly version: number,
    readonly profile: Profile,
    readonly stage: Stage,
    readonly target: Target,
    private readonly diagnostics: Diagnostics,
    /** A missing extension is only warned of. */
    readonly isRelaxed: boolean,
    /** See check/relaxed-vulkan.ts. */
    private readonly relaxedVulkan?: RelaxedVulkanOptions,
    takesWebGl = false,
  ) {
    this.isEs = profile === "es";
    this.isVulkan = target.client === "vulkan";
    this.makesSpirv = target.spirv !== SpirvVersion.None;
    this.takesOpenGl = this.isVulkan && relaxedVulkan?.takesOpenGl === true;
    this.isWebGl = this.isEs && version <= 300 && (this.takesOpenGl || (takesWebGl && !this.makesSpirv));
    this.isForWebGl = this.isWebGl && !this.makesSpirv;
  }

  /** `what` follows "WebGL does not allow". It is an error only for text that goes to WebGL. */
  refuseInWebGl(position: Position, what: string): void {
    if (!this.isForWebGl) return;
    this.diagnostics.warn(position, "not-in-webgl", `WebGL ${this.version === 100 ? 1 : 2} does not allow ${what}`);
  }

  isOn(extension: Extension): boolean {
    return this.behaviours.has(extension);
  }

  /** Whether the feature can be used here. It reports nothing. */
  has(feature: Feature): boolean {
    return (
      (this.#isInVersion(feature) || this.#enablingExtension(feature) !== undefined) &&
      !this.#isRemoved(feature) &&
      this.#suitsStage(feature) &&
      this.#suitsTarget(feature)
    );
  }

  /** Reports why the feature cannot be used, if so, or what to beware of. `subject` names it in the message. */
  require(position: Position, feature: Feature, subject: string): boolean {
    if (!this.#suitsStage(feature))
      return this.#refuse(position, feature, subject, "wrong-stage", stageNames[this.stage].prose);
    if (!this.#suitsTarget(feature)) return this.#refuse(position, feature, subject, "wrong-target");
    if (this.#isDeprecated(feature)) {
      const facts = [subject, `${feature.deprecated}`];
      this.diagnostics.warn(position, "deprecated", `${subject} is deprecated since GLSL ${facts[1]}`, { facts });
    }
    if (this.#isRemoved(feature)) return this.#refuse(position, feature, subject, "removed");
    if (this.#isInVersion(feature)) return true;

    const extension = this.#enablingExtension(feature) ?? (this.isRelaxed ? this.#extensionsOf(feature)[0] : undefined);
    if (extension === undefined) {
      return this.#refuse(
        position,
        feature,
        subject,
        this.#firstVersion(feature) === undefined ? "needs-extension" : "needs-version",
      );
    }
    const behaviour = this.behaviours.get(extension);
    if (behaviour === "warn" || behaviour === undefined) {
      const facts = [subject, extension];
      this.diagnostics.warn(position, "extension-in-use", `${subject} uses the extension ${extension}`, { facts });
    }
    return true;
  }

  /** Why the feature cannot be used, as the rest of a sentence about it. It reports nothing. */
  obstacle(feature: Feature): string {
    if (!this.#suitsStage(feature)) return `is not allowed in a ${stageNames[this.stage].prose} shader`;
    if (!this.#suitsTarget(feature)) return this.#targetComplaint(feature);
    if (this.#isRemoved(feature)) {
      return `was removed in GLSL ${this.isEs ? `${feature.removedFromEs} es` : `${feature.removedFromCore} core`}`;
    }
    return this.remedy(feature) ?? `is not part of ${this.isEs ? "GLSL ES" : "desktop GLSL"}`;
  }

  /** What the shader would have to declare to have the feature; undefined if nothing would do. */
  remedy(feature: Feature): string | undefined {
    const first = this.#firstVersion(feature);
    const ways = this.#extensionsOf(feature).map((extension) => `#extension ${extension}`);
    if (first !== undefined) ways.unshift(`#version ${first}${this.isEs ? " es" : ""}`);
    return ways.length > 0 ? `needs ${ways.join(" or ")}` : undefined;
  }

  #refuse(position: Position, feature: Feature, subject: string, code: Code, fact = ""): false {
    this.diagnostics.error(position, code, `${subject} ${this.obstacle(feature)}`, { facts: [subject, fact] });
    return false;
  }

  #firstVersion(feature: Feature): number | undefined {
    if (!this.isEs) return feature.desktop;
    return this.isWebGl ? (feature.webGl ?? feature.es) : feature.es;
  }

  #isInVersion(feature: Feature): boolean {
    return this.version >= (this.#firstVersion(feature) ?? Infinity);
  }

  #isDeprecated({ deprecated = Infinity }: Feature): boolean {
    return !this.isEs && this.profile !== "compatibility" && this.version >= deprecated;
  }

  #isRemoved(feature: Feature): boolean {
    if (this.isEs) return this.version >= (feature.removedFromEs ?? Infinity);
    return this.profile !== "compatibility" && this.version >= (feature.removedFromCore ?? Infinity);
  }

  #extensionsOf(feature: Feature): readonly Extension[] {
    const shared = feature.extensions ?? NO_EXTENSIONS;
    const own = this.isEs ? feature.esExtensions : feature.desktopExtensions;
    return own === undefined ? shared : own.concat(shared);
  }

  /** One that is on, and if possible one that asks for no warning. */
  #enablingExtension(feature: Feature): Extension | undefined {
    if (this.behaviours.size === 0) return undefined;
    const on = this.#extensionsOf(feature).filter((extension) => this.isOn(extension));
    return on.find((extension) => this.behaviours.get(extension) !== "warn") ?? on[0];
  }

  #suitsStage({ stages }: Feature): boolean {
    return stages === undefined || isAmong(this.stage, stages);
  }

  #suitsTarget({ target, spirv }: Feature): boolean {
    if (spirv !== undefined && this.makesSpirv && this.target.spirv < spirv) return false;
    return target === undefined || this.#meets(target);
  }

  #meets(rule: TargetRule): boolean {
    if (rule === "not-strict-vulkan") return !this.isVulkan || this.relaxedVulkan !== undefined;
    if (rule === "not-strict-spirv") return !this.makesSpirv || this.takesOpenGl;
    if (rule === "opengl-source") return this.takesOpenGl;
    if (rule === "vulkan" || rule === "not-vulkan") return this.isVulkan === (rule === "vulkan");
    return this.makesSpirv === (rule === "spirv");
  }

  #targetComplaint({ target, spirv = SpirvVersion.None }: Feature): string {
    if (target !== undefined && !this.#meets(target)) return TARGET_COMPLAINTS[target];
    return `needs SPIR-V 1.${(spirv >> 8) & 0xff} or later`;
  }
}
