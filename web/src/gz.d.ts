/** The file's bytes as Z85, with `~` for `<`. vite.config.js makes it. */
declare module "*.gz" {
  const text: string;
  export default text;
}
