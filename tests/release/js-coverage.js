// Asks TypeScript which parts of the package's types a set of programs uses. The names are those of added.txt: an
// export as World, a member or an option as World.step, and a string as BodyType "static".
import ts from "typescript";

const isHidden = (member) => !member.name || ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Private;
const stringsOf = (type) => (type.isUnion() ? type.types : [type]).filter((part) => part.isStringLiteral());

function nameOf(declaration) {
  const owner = declaration.parent?.name;
  return owner ? `${owner.text}.${declaration.name.getText()}` : declaration.name?.getText();
}

function declaredIn(types, checker) {
  return types.statements.flatMap((statement) => {
    const { name, members = [] } = statement;
    if (!name) return [];
    const strings = ts.isTypeAliasDeclaration(statement) ? stringsOf(checker.getTypeAtLocation(name)) : [];
    return [
      name.text,
      ...members.filter((member) => !isHidden(member)).map(nameOf),
      ...strings.map(({ value }) => `${name.text} "${value}"`),
    ];
  });
}

// What an identifier imports, reads or gives a value to, or the member that a pair of brackets picks.
function symbolsAt(node, checker) {
  const { parent } = node;
  const propertiesOf = (type, name) =>
    type?.isUnionOrIntersection() ? type.types.flatMap((part) => propertiesOf(part, name)) : [type?.getProperty(name)];
  if (ts.isElementAccessExpression(node)) {
    const key = checker.getTypeAtLocation(node.argumentExpression).escapedName;
    return checker
      .getTypeAtLocation(node.expression)
      .getProperties()
      .filter(({ escapedName }) => escapedName === key);
  }
  if (!ts.isIdentifier(node)) return [];
  if (ts.isObjectLiteralElement(parent) && parent.name === node)
    return propertiesOf(checker.getContextualType(parent.parent), node.text);
  const symbol = checker.getSymbolAtLocation(node);
  return [symbol?.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol];
}

/** Takes the paths of index.d.ts and of the programs, and returns the names that none of them uses. */
export function findUnused(typesPath, paths) {
  const options = { allowJs: true, module: ts.ModuleKind.NodeNext, lib: ["lib.es2022.d.ts"], types: [] };
  const program = ts.createProgram([typesPath, ...paths], options);
  const [checker, types] = [program.getTypeChecker(), program.getSourceFile(typesPath)];
  const unused = new Set(declaredIn(types, checker));

  function visit(node) {
    for (const declaration of symbolsAt(node, checker).flatMap((symbol) => symbol?.declarations ?? []))
      if (declaration.getSourceFile() === types) unused.delete(nameOf(declaration));
    if (ts.isStringLiteral(node)) unused.delete(`${checker.getContextualType(node)?.aliasSymbol?.name} "${node.text}"`);
    ts.forEachChild(node, visit);
  }
  for (const path of paths) ts.forEachChild(program.getSourceFile(path), visit);
  return [...unused];
}
