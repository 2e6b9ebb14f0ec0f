fn main() -> Result<(), craftdex::CompileError> {
    craftdex::Compiler::new().source("recipes.json").build_script("recipes")
}
