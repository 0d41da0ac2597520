//! Compiles the OTLP schemas of the corpus, with each library's default settings.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    #[cfg(any(feature = "buffa", feature = "prost", feature = "wireview"))]
    compile()?;
    Ok(())
}

#[cfg(any(feature = "buffa", feature = "prost", feature = "wireview"))]
fn compile() -> Result<(), Box<dyn std::error::Error>> {
    let includes = [std::path::Path::new(env!("WIREVIEW_CORPUS")).join("otlp")];
    let names = [
        "collector/logs/v1/logs_service",
        "collector/metrics/v1/metrics_service",
        "collector/trace/v1/trace_service",
        "common/v1/common",
        "logs/v1/logs",
        "metrics/v1/metrics",
        "resource/v1/resource",
        "trace/v1/trace",
    ]
    .map(|name| format!("opentelemetry/proto/{name}.proto"));
    let files = names.each_ref().map(|name| includes[0].join(name));

    #[cfg(all(feature = "protox", any(feature = "buffa", feature = "prost")))]
    let descriptors = {
        let path = std::path::Path::new(&std::env::var("OUT_DIR")?).join("otlp.binpb");
        let mut compiler = protox::Compiler::new(&includes)?;
        compiler.include_source_info(true).open_files(&files)?;
        std::fs::write(&path, compiler.encode_file_descriptor_set())?;
        path
    };

    #[cfg(feature = "buffa")]
    {
        let config = buffa_build::Config::new().include_file("buffa.rs");
        #[cfg(feature = "protox")]
        config
            .descriptor_set(&descriptors)
            .files(&names)
            .compile()?;
        #[cfg(not(feature = "protox"))]
        config.includes(&includes).files(&files).compile()?;
    }

    #[cfg(feature = "prost")]
    {
        let mut config = prost_build::Config::new();
        #[cfg(feature = "protox")]
        config
            .file_descriptor_set_path(&descriptors)
            .skip_protoc_run();
        config
            .include_file("prost.rs")
            .compile_protos(&files, &includes)?;
    }

    #[cfg(feature = "wireview")]
    wireview_codegen::compile(&files, &includes)?;
    Ok(())
}
