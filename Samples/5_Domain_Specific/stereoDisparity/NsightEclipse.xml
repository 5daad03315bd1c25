<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>stereoDisparity</name>
  <cleanextras>
    <clean>output_CPU.pgm</clean>
    <clean>output_GPU.pgm</clean>
  </cleanextras>
  <cuda_api_list>
    <toolkit>cudaCreateChannelDesc</toolkit>
    <toolkit>cudaCreateTextureObject</toolkit>
    <toolkit>cudaDestroyTextureObject</toolkit>
    <toolkit>cudaDeviceGetAttribute</toolkit>
    <toolkit>cudaDriverGetVersion</toolkit>
    <toolkit>cudaEventCreateWithFlags</toolkit>
    <toolkit>cudaEventDestroy</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventSynchronize</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaFreeHost</toolkit>
    <toolkit>cudaFuncGetAttributes</toolkit>
    <toolkit>cudaGetDevice</toolkit>
    <toolkit>cudaGetDeviceCount</toolkit>
    <toolkit>cudaGetDeviceProperties</toolkit>
    <toolkit>cudaGetErrorString</toolkit>
    <toolkit>cudaGetLastError</toolkit>
    <toolkit>cudaHostAlloc</toolkit>
    <toolkit>cudaLaunchKernelExC</toolkit>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemGetInfo</toolkit>
    <toolkit>cudaMemcpyAsync</toolkit>
    <toolkit>cudaSetDevice</toolkit>
    <toolkit>cudaStreamCreateWithFlags</toolkit>
    <toolkit>cudaStreamDestroy</toolkit>
    <toolkit>cudaStreamSynchronize</toolkit>
  </cuda_api_list>
  <description>Finds the disparity of each pixel of a rectified stereo pair. The ladder goes from
    textbook block matching with textures and the packed-byte SAD instruction, through running sums,
    to semi-global matching. Every rung gives the same map as a plain reference.</description>
  <devicecompilation>whole</devicecompilation>
  <files>
    <file>data/stereo.im0.640x533.ppm</file>
    <file>data/stereo.im1.640x533.ppm</file>
    <file>data/stereo.truth.640x533.pfm</file>
  </files>
  <includepaths>
    <path>..</path>
    <path>../../../Common</path>
  </includepaths>
  <keyconcepts>
    <concept level="basic">Texture Objects</concept>
    <concept level="basic">Shared Memory</concept>
    <concept level="advanced">Video Intrinsics</concept>
    <concept level="advanced">Warp Shuffles</concept>
    <concept level="advanced">Dynamic Programming</concept>
  </keyconcepts>
  <keywords>
    <keyword>stereo</keyword>
    <keyword>disparity</keyword>
    <keyword>block matching</keyword>
    <keyword>semi-global matching</keyword>
    <keyword>point cloud</keyword>
  </keywords>
  <libraries/>
  <librarypaths/>
  <nsight_eclipse>true</nsight_eclipse>
  <primary_file>main.cpp</primary_file>
  <qatests>
    <qatest></qatest>
    <qatest>-kernel=textbook</qatest>
    <qatest>-method=sgm</qatest>
  </qatests>
  <scopes>
    <scope>1:CUDA Advanced Topics</scope>
    <scope>2:Image Processing</scope>
  </scopes>
  <sm-arch>sm50</sm-arch>
  <sm-arch>sm60</sm-arch>
  <sm-arch>sm70</sm-arch>
  <sm-arch>sm75</sm-arch>
  <sm-arch>sm80</sm-arch>
  <sm-arch>sm90</sm-arch>
  <sm-arch>sm100</sm-arch>
  <sm-arch>sm110</sm-arch>
  <sm-arch>sm120</sm-arch>
  <supported_envs>
    <env>
      <arch>x86_64</arch>
      <platform>linux</platform>
    </env>
    <env>
      <arch>aarch64</arch>
      <platform>linux</platform>
    </env>
  </supported_envs>
  <supported_sm_architectures>
    <from>5.0</from>
  </supported_sm_architectures>
  <title>Stereo disparity by block matching and semi-global matching</title>
  <type>exe</type>
  <whitepaper>../../../doc/stereo-lesson.md</whitepaper>
</entry>
