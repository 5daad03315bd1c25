<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>MC_EstimatePiP</name>
  <cuda_api_list>
    <toolkit>cudaDeviceGetAttribute</toolkit>
    <toolkit>cudaDriverGetVersion</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaGetDevice</toolkit>
    <toolkit>cudaGetDeviceCount</toolkit>
    <toolkit>cudaGetDeviceProperties</toolkit>
    <toolkit>cudaGetErrorString</toolkit>
    <toolkit>cudaGetLastError</toolkit>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaMemsetAsync</toolkit>
    <toolkit>cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags</toolkit>
    <toolkit>cudaSetDevice</toolkit>
    <toolkit>curandCreateGenerator</toolkit>
    <toolkit>curandCreateGeneratorHost</toolkit>
    <toolkit>curandDestroyGenerator</toolkit>
    <toolkit>curandGenerateSeeds</toolkit>
    <toolkit>curandGenerateUniform</toolkit>
    <toolkit>curandGenerateUniformDouble</toolkit>
    <toolkit>curandSetGeneratorOffset</toolkit>
    <toolkit>curandSetPseudoRandomGeneratorSeed</toolkit>
  </cuda_api_list>
  <description>
    Estimates pi from pseudorandom points that the cuRAND host API writes to memory, in batches of
    bounded size.
  </description>
  <devicecompilation>whole</devicecompilation>
  <includepaths>
    <path>../</path>
    <path>../../../Common</path>
  </includepaths>
  <keyconcepts>
    <concept level="basic">Random Number Generator</concept>
    <concept level="basic">Monte Carlo Methods</concept>
    <concept level="basic">CURAND Library</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>Monte Carlo</keyword>
    <keyword>XORWOW</keyword>
  </keywords>
  <libraries>
    <library>curand</library>
  </libraries>
  <librarypaths/>
  <nsight_eclipse>true</nsight_eclipse>
  <primary_file>xorwow_batches.hpp</primary_file>
  <qatests>
    <qatest>-sims=100000</qatest>
    <qatest>-sims=1000001 -precision=double</qatest>
  </qatests>
  <required_dependencies>
    <dependency>CURAND</dependency>
  </required_dependencies>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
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
  </supported_envs>
  <supported_sm_architectures>
    <from>5.0</from>
  </supported_sm_architectures>
  <title>Monte Carlo Estimate Pi (with batch PRNG)</title>
  <type>exe</type>
  <whitepaper>../../../doc/monte-carlo-pi.md</whitepaper>
</entry>
