<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>MC_EstimatePiInlineQ</name>
  <cuda_api_list>
    <toolkit>cudaDeviceGetAttribute</toolkit>
    <toolkit>cudaDriverGetVersion</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaGetDeviceCount</toolkit>
    <toolkit>cudaGetDeviceProperties</toolkit>
    <toolkit>cudaGetErrorString</toolkit>
    <toolkit>cudaGetLastError</toolkit>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaMemsetAsync</toolkit>
    <toolkit>cudaSetDevice</toolkit>
  </cuda_api_list>
  <description>
    Estimates pi from Sobol points that are generated inside the counting kernel. The count is the
    same on every device, and randomised replicates give a standard error.
  </description>
  <devicecompilation>whole</devicecompilation>
  <includepaths>
    <path>../</path>
    <path>../../../Common</path>
  </includepaths>
  <keyconcepts>
    <concept level="basic">Random Number Generator</concept>
    <concept level="basic">Monte Carlo Methods</concept>
    <concept level="advanced">Quasi-Monte Carlo</concept>
    <concept level="advanced">Warp-Level Primitives</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>Monte Carlo</keyword>
    <keyword>Sobol</keyword>
  </keywords>
  <libraries/>
  <librarypaths/>
  <nsight_eclipse>true</nsight_eclipse>
  <primary_file>gpu.cu</primary_file>
  <qatests>
    <qatest>-sims=100000</qatest>
    <qatest>-sims=1000001 -precision=double</qatest>
    <qatest>-sims=1e7 -replicates=16</qatest>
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
  <title>Monte Carlo Estimate Pi (with inline QRNG)</title>
  <type>exe</type>
  <whitepaper>../../../doc/monte-carlo-pi.md</whitepaper>
</entry>
