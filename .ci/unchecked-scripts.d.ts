// What a checked script may import from those that tsconfig.json excludes. Their exports have no types.

declare module "*/answers.js";
declare module "*/builder-fields.js";
declare module "*/page.js";
declare module "*/regions.js";
