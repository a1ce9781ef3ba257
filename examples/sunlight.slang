// A module, which `scene.slang` imports.
module sunlight;

public struct Sun {
  public float3 direction;
  public float strength;

  public float shine(float3 normal) {
    return strength * max(dot(normalize(normal), direction), 0);
  }
};
