<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>nbody</name>
  <cflags>
    <flag>-ftz=true</flag>
    <flag>--extended-lambda</flag>
  </cflags>
  <cuda_api_list>
    <toolkit>cudaDeviceEnablePeerAccess</toolkit>
    <toolkit>cudaDeviceGetAttribute</toolkit>
    <toolkit>cudaDriverGetVersion</toolkit>
    <toolkit>cudaEventCreateWithFlags</toolkit>
    <toolkit>cudaEventDestroy</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventSynchronize</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaFreeHost</toolkit>
    <toolkit>cudaGetDeviceCount</toolkit>
    <toolkit>cudaGetDeviceProperties</toolkit>
    <toolkit>cudaGetErrorString</toolkit>
    <toolkit>cudaGetLastError</toolkit>
    <toolkit>cudaGraphDestroy</toolkit>
    <toolkit>cudaGraphExecDestroy</toolkit>
    <toolkit>cudaGraphInstantiate</toolkit>
    <toolkit>cudaGraphLaunch</toolkit>
    <toolkit>cudaGraphUpload</toolkit>
    <toolkit>cudaHostAlloc</toolkit>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemGetInfo</toolkit>
    <toolkit>cudaMemcpyAsync</toolkit>
    <toolkit>cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags</toolkit>
    <toolkit>cudaSetDevice</toolkit>
    <toolkit>cudaStreamBeginCapture</toolkit>
    <toolkit>cudaStreamCreateWithFlags</toolkit>
    <toolkit>cudaStreamDestroy</toolkit>
    <toolkit>cudaStreamEndCapture</toolkit>
    <toolkit>cudaStreamSynchronize</toolkit>
    <toolkit>cudaStreamWaitEvent</toolkit>
  </cuda_api_list>
  <description>
    All-pairs gravity: a benchmark, a GPU burn-in, a simulator for your own files and a live view.
    Its three rungs go from the definition to a kernel that evaluates each pair once.
  </description>
  <devicecompilation>whole</devicecompilation>
  <files>
    <file>data/galaxy_20K.bin</file>
  </files>
  <includepaths>
    <path>../</path>
    <path>../../../Common</path>
  </includepaths>
  <keyconcepts>
    <concept level="basic">Shared Memory</concept>
    <concept level="basic">Physically-Based Simulation</concept>
    <concept level="advanced">Warp-Level Primitives</concept>
    <concept level="advanced">CUDA Graphs</concept>
    <concept level="advanced">Zero-Copy Memory</concept>
    <concept level="advanced">Multi-GPU</concept>
    <concept level="advanced">Graphics Interop</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>N-body</keyword>
    <keyword>gravity</keyword>
    <keyword>benchmark</keyword>
    <keyword>burn-in</keyword>
    <keyword>MPI</keyword>
    <keyword>OpenGL</keyword>
  </keywords>
  <libraries/>
  <librarypaths/>
  <nsight_eclipse>true</nsight_eclipse>
  <primary_file>forces/pair_kernel.cuh</primary_file>
  <qatests>
    <qatest>-benchmark -compare -cpu</qatest>
    <qatest>-benchmark -compare</qatest>
    <qatest>-compare -fp64 -hostmem</qatest>
    <qatest>-compare -tipsy=galaxy_20K.bin</qatest>
    <qatest>-model=plummer -numbodies=1024 -steps=100</qatest>
  </qatests>
  <required_dependencies>
    <dependency>X11</dependency>
    <dependency>GL</dependency>
  </required_dependencies>
  <scopes>
    <scope>1:CUDA Advanced Topics</scope>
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
  <title>N-Body Gravity</title>
  <type>exe</type>
  <whitepaper>../../../doc/nbody-lesson.md</whitepaper>
</entry>
