// Runs inside Gradio's HTML component, which gives it `element`.
const root = (window["gradio_config"]?.root ?? location.origin).replace(/\/$/, "");
// @ts-expect-error: only Gradio declares it.
import(`${root}/desk/static/main.js`).then(({ mount }) => mount(element.querySelector("#desk")));
