@import dev.ropewalk.inspector.Frame
@param Frame f
@param String benchmark
@param String version
<a href="${f.url("/evals/" + benchmark + "/" + version)}">${benchmark} ${version}</a>
