#pragma once

float3 toneMapped(float3 light) { return light / (1 + light); }
