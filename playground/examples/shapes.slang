module shapes;

public interface IShape {
  // How far a point is outside it.
  float distanceTo(float2 p);
}

public struct Circle : IShape {
  public float2 centre;
  public float radius;

  public float distanceTo(float2 p) {
    return distance(p, centre) - radius;
  }
}

public struct Box : IShape {
  public float2 reach;

  public float distanceTo(float2 p) {
    float2 beyond = abs(p) - reach;
    return length(max(beyond, 0)) + min(max(beyond.x, beyond.y), 0);
  }
}
