<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>miniNbody</name>
  <cuda_api_list>
    <toolkit>cudaDeviceEnablePeerAccess</toolkit>
    <toolkit>cudaDeviceGetAttribute</toolkit>
    <toolkit>cudaDeviceSynchronize</toolkit>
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
    <toolkit>cudaMemcpy</toolkit>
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
    One small N-body kernel tuned in seven steps, each adding one idea. The first five are the
    variants of mini-nbody and its Phoronix profile.
  </description>
  <devicecompilation>whole</devicecompilation>
  <includepaths>
    <path>../</path>
    <path>../../5_Domain_Specific</path>
    <path>../../../Common</path>
  </includepaths>
  <keyconcepts>
    <concept level="basic">Performance Strategies</concept>
    <concept level="basic">Data Layout</concept>
    <concept level="basic">Shared Memory</concept>
    <concept level="advanced">Register Blocking</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>N-body</keyword>
    <keyword>tuning</keyword>
    <keyword>Phoronix</keyword>
  </keywords>
  <libraries/>
  <librarypaths/>
  <nsight_eclipse>true</nsight_eclipse>
  <primary_file>rungs/orig.cu</primary_file>
  <qatests>
    <qatest>-variant=all 10000</qatest>
    <qatest>-variant=all 257</qatest>
  </qatests>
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
  <title>Mini N-Body</title>
  <type>exe</type>
  <whitepaper>../../../doc/nbody-lesson.md</whitepaper>
</entry>
