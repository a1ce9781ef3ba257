// Slang's handles to descriptors, in Slang.

import { Dimension, SamplerForm } from "../../../core/types/sampler.ts";
import { allObjectRows, type ObjectRow } from "../syntax/type-names.ts";
import type { LibraryText } from "./texts.ts";

/** Its arguments, its `DescriptorKind` and its `DescriptorAccess`. Undefined for a type that no descriptor is of. */
function traitsOf(row: ObjectRow): readonly [string, string, string] | undefined {
  switch (row.family) {
    case "texture": {
      const isImage = row.form === SamplerForm.Image;
      const kind =
        row.dimension === Dimension.Buffer
          ? isImage
            ? "StorageTexelBuffer"
            : "UniformTexelBuffer"
          : row.form === SamplerForm.Combined
            ? "CombinedTextureSampler"
            : "Texture";
      return ["<T>", kind, isImage ? "ReadWrite" : "Read"];
    }
    case "buffer":
      return [row.buffer === "bytes" ? "" : "<T>", "StorageBuffer", row.isWritable ? "ReadWrite" : "Read"];
    case "constant-buffer":
      return ["<T>", "ConstantBuffer", "Read"];
    case "sampler":
      return row.dimension === Dimension.None ? ["", "Sampler", "Read"] : undefined;
    default:
      return row.family === "scene" ? ["", "AccelerationStructure", "Read"] : undefined;
  }
}

export function descriptorTexts(): LibraryText[] {
  const conformances = allObjectRows().flatMap((row) => {
    const [args, kind, access] = traitsOf(row) ?? [];
    return kind === undefined
      ? []
      : `extension${args} ${row.name}${args} : IOpaqueDescriptor {
      static const DescriptorKind kind = DescriptorKind.${kind};
      static const DescriptorAccess descriptorAccess = DescriptorAccess.${access};
    }`;
  });
  return [
    // An enumeration is a type of its own with the bytes of another. The checker makes a handle usable as its resource.
    {
      names: "DescriptorHandle BindlessDescriptorOptions",
      text: `struct __Descriptor<T> { enum DescriptorHandle : uint2 {} }
        typealias DescriptorHandle<T> = __Descriptor<T>.DescriptorHandle;
        enum BindlessDescriptorOptions { None, VkMutable }`,
    },
    {
      names: "IOpaqueDescriptor DescriptorKind DescriptorAccess",
      text: `enum DescriptorKind {
          Unknown, Texture, CombinedTextureSampler, ConstantBuffer, StorageBuffer, Buffer = 4, Sampler, AccelerationStructure,
          UniformTexelBuffer, StorageTexelBuffer
        }
        enum DescriptorAccess { Unknown = -1, Read, Write, ReadWrite, RasterizerOrdered, Feedback }
        interface IOpaqueDescriptor { static const DescriptorKind kind; static const DescriptorAccess descriptorAccess; }
        ${conformances.join("\n")}`,
    },
  ];
}
