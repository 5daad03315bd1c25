// The peer of `nbody -cpu`: the loop that anyone would write, left to the compiler and OpenMP.
// Prints billions of interactions a second. usage: plain_nbody_loop BODIES STEPS
#include <cmath>
#include <cstdio>
#include <random>
#include <rungs/timing.hpp>
#include <string>
#include <vector>

int main(int argc, char** argv) {
  if (argc != 3) return 1;
  const int n = std::stoi(argv[1]);
  const int steps = std::stoi(argv[2]);
  std::mt19937 random(1);
  std::vector<float> x(n), y(n), z(n), mass(n, 1), vx(n), vy(n), vz(n);
  for (auto* axis : {&x, &y, &z})
    for (float& value : *axis) value = std::uniform_real_distribution<float>(-5, 5)(random);

  constexpr float Dt = 0.016F;
  rungs::Stopwatch watch;
  for (int step = -1; step < steps; ++step) {
    if (step == 0) watch = {};
#pragma omp parallel for
    for (int i = 0; i < n; ++i) {
      float ax = 0, ay = 0, az = 0;
      for (int j = 0; j < n; ++j) {
        const float dx = x[j] - x[i], dy = y[j] - y[i], dz = z[j] - z[i];
        const float inverse = 1 / std::sqrt(dx * dx + dy * dy + dz * dz + 0.01F);
        const float pull = mass[j] * inverse * inverse * inverse;
        ax += dx * pull, ay += dy * pull, az += dz * pull;
      }
      vx[i] += ax * Dt, vy[i] += ay * Dt, vz[i] += az * Dt;
    }
    for (int i = 0; i < n; ++i) x[i] += vx[i] * Dt, y[i] += vy[i] * Dt, z[i] += vz[i] * Dt;
  }
  std::printf("%f\n", 1e-6 * n * n * steps / watch.ms());
}
