// Starts the WebAssembly that the worker is named for. Its files have no hash in their names, so the page's build id
// goes in the query.

/* global wasm_bindgen */
importScripts(`./${self.name}.js${location.search}`);
// @ts-expect-error: the script above, which the build generates, defines it.
wasm_bindgen({ module_or_path: `./${self.name}_bg.wasm${location.search}` }).catch(reportError);
