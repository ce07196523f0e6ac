// Runs in QuickJS, after MathJax's own files, and never in a browser. See maths.py.
const { adaptors, handlers, input, mathjax, output } = MathJax._;
const dom = adaptors.liteAdaptor.liteAdaptor();
handlers.html_ts.RegisterHTMLHandler(dom);
const layout = new output.svg_ts.SVG({
  font: new output.svg.fonts.tex_ts.TeXFont(),
  fontCache: "global",
});

// JupyterLab's packages, but for the one that would draw an error as if it were a formula.
const PACKAGES = input.tex.AllPackages.AllPackages.filter((name) => name !== "noerrors");

// TeX can ask for links, styles, classes and pictures. Only shapes and plain colours are let out.
const SHAPES = new Set(["svg", "g", "use", "path", "rect", "line", "polygon", "ellipse", "text"]);
const GEOMETRY = /^(?:[-\d.,% ]|e[-+]?\d|e[mx]|px|translate|scale|rotate|matrix|[()])*$/;
const WORD = /^#?[\w-]*$/;
const ATTRIBUTES = new Map([
  ..."x y x1 y1 x2 y2 cx cy rx ry width height points transform viewBox font-size stroke-width"
    .split(" ")
    .map((name) => [name, GEOMETRY]),
  ..."fill stroke font-style font-weight preserveAspectRatio data-line data-frame"
    .split(" ")
    .map((name) => [name, WORD]),
  ["d", /^[-\w., ]*$/],
  ["class", /^mjx-(dashed|dotted)$/],
  ["xlink:href", /^#MJX-[\w-]+$/],
]);

function written(node, glyphs, more = "") {
  if (node.kind === "#text") return node.value.replace(/[&<>]/g, (c) => `&#${c.charCodeAt(0)};`);
  // What stands in a link is still part of the formula.
  const tag = node.kind === "a" ? "g" : node.kind;
  if (!SHAPES.has(tag)) return "";
  let attributes = more;
  for (const name in node.attributes) {
    const value = node.attributes[name];
    if (!ATTRIBUTES.get(name)?.test(value)) continue;
    attributes += ` ${name}="${value}"`;
    if (name === "xlink:href") glyphs.add(value.slice(1));
  }
  const content = node.children.map((child) => written(child, glyphs)).join("");
  return tag === "g" && !attributes ? content : `<${tag}${attributes}>${content}</${tag}>`;
}

const outlines = new Map();

function outlineOf(glyph) {
  if (!outlines.has(glyph)) {
    for (const { attributes } of layout.fontCache.getCache().children) {
      outlines.set(attributes.id, attributes.d);
    }
  }
  return outlines.get(glyph);
}

function drawing(container) {
  const svg = dom.firstChild(container);
  const placement = ["vertical-align", "min-width"]
    .filter((name) => /^-?[\d.]+ex$/.test(dom.getStyle(svg, name)))
    .map((name) => `${name}:${dom.getStyle(svg, name)}`);
  const glyphs = new Set();
  const markup = written(svg, glyphs, ` aria-hidden="true" style="${placement.join(";")}"`);
  return { svg: markup, glyphs: [...glyphs].map((name) => [name, outlineOf(name)]) };
}

function newDocument() {
  const tex = new input.tex_ts.TeX({
    packages: PACKAGES,
    macros: { require: ["", 1] },
    formatError(_, error) {
      throw new Error(error.message);
    },
  });
  return mathjax.mathjax.document("", { InputJax: tex, OutputJax: layout });
}

function convert(document, latex, display) {
  // A formula is read twice if its macros were taken up first, and may then repeat its own label.
  const { allLabels } = document.inputJax[0].parseOptions.tags;
  for (const [, label] of latex.matchAll(/\\label\s*\{([^{}]*)\}/g)) delete allLabels[label];
  try {
    return drawing(document.convert(latex, { display }));
  } catch (error) {
    return { problem: String(error?.message) };
  }
}

// The document that was used last, and the formulas that have defined something in it.
let last = null;

// Draws a formula as if it came after `definitions`, and after nothing else.
function draw(definitions, latex, display, defines) {
  let document = last?.definitions === JSON.stringify(definitions) ? last.document : null;
  // It stays so if this call is cut short, which may leave the document in any state.
  last = null;
  if (!document) {
    document = newDocument();
    for (const definition of definitions) convert(document, definition, true);
  }
  const result = convert(document, latex, display);
  last = { document, definitions: JSON.stringify(defines ? [...definitions, latex] : definitions) };
  return result;
}
