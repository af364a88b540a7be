//! Gives the Windows program a string resource with its name, since Windows lists a screensaver
//! under its first string resource.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return;
    }
    let mut resources = winresource::WindowsResource::new();
    if let Err(error) = resources.append_rc_content("STRINGTABLE { 1, \"tilesaver\" }").compile() {
        println!("cargo::warning=Windows will list the screensaver by its file's name: {error}");
    }
}
