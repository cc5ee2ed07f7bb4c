// A module that brings its own styles: `import sheet from "x.css" with { type: "css" }`.
declare module "*.css" {
  const sheet: CSSStyleSheet;
  export default sheet;
}

// A module that brings its own markup: `import markup from "x.html" with { type: "text" }`.
declare module "*.html" {
  const markup: string;
  export default markup;
}
