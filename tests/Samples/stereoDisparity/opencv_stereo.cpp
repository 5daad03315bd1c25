// usage: opencv_stereo sad|sgm LEFT RIGHT DISPARITIES WINDOW
// Prints the warm time of OpenCV's matcher in milliseconds, on as many threads as ours uses.
#include <fmt/format.h>
#include <omp.h>

#include <opencv2/calib3d.hpp>
#include <rungs/timing.hpp>
#include <string>

#include "stereoDisparity/app/engine.hpp"

int main(int argc, char** argv) {
  using namespace rungs::stereo;
  if (argc != 6) return 1;
  const Pair pair = read_pair(argv[2], argv[3]);
  const int disparities = std::stoi(argv[4]);
  const int window = std::stoi(argv[5]);
  const int area = window * window * pair.left.channels;
  cv::Ptr<cv::StereoMatcher> matcher;
  if (std::string(argv[1]) == "sad")
    matcher = cv::StereoBM::create(disparities, window);
  else
    matcher = cv::StereoSGBM::create(0, disparities, window, 8 * area, 32 * area, 1, 0, 5, 100, 2,
                                     cv::StereoSGBM::MODE_SGBM_3WAY);

  cv::setNumThreads(omp_get_max_threads());
  const auto wrap = [](const Image& image) {
    return cv::Mat(image.height, image.width, CV_8UC(image.channels), image.bytes.get());
  };
  cv::Mat map;
  const auto time_once = [&] {
    const rungs::Stopwatch watch;
    matcher->compute(wrap(pair.left), wrap(pair.right), map);
    return watch.ms();
  };
  time_once();
  fmt::print("{}\n", typical_ms(time_once));
}
