// Makes `for…of`, `const [a, b] =` and `([a, b]) =>` read an array by index. Other iterables go through their iterators as before,
// except that one that is left early is not closed.

/** What the rewritten code calls. A loop asks for `length` once before each item, which is when a view fetches it. */
export const ITERATION_HELPERS = `
class $View{
constructor(iterable){this.iterator=iterable[Symbol.iterator]();this.count=0}
get length(){const{done,value}=this.iterator.next();if(done)return 0;this[this.count]=value;return++this.count}
}
function $indexed(items){return Array.isArray(items)||ArrayBuffer.isView(items)?items:new $View(items)}
function $leading(items,count){
if(Array.isArray(items))return items;
const view=new $View(items);while(view.count<count&&view.length>0);return view
}`;

export const ITERATION_RULES = {
  VariableDeclarator({ id, init }, _, print) {
    return init && isListOfParts(id) ? binding(id, print(init), print) : undefined;
  },

  ForOfStatement({ left, right, body, await: isAsync }, parent, print) {
    // A label must stay on the loop itself.
    if (isAsync || left.type !== "VariableDeclaration" || parent?.type === "LabeledStatement") return undefined;
    const item = `${left.kind} ${binding(left.declarations[0].id, "$items[$next++]", print)}`;
    return `{let $items=$indexed(${print(right)}),$next=0;while($next<$items.length){${item};${print(body)}}}`;
  },

  ArrowFunctionExpression({ params, body, expression, async }, _, print) {
    if (async || params.length !== 1 || !isListOfParts(params[0])) return undefined;
    return `$item=>{let ${binding(params[0], "$item", print)};${expression ? `return(${print(body)})` : print(body)}}`;
  },
};

function isListOfParts({ type, elements }) {
  return type === "ArrayPattern" && elements.at(-1)?.type !== "RestElement";
}

function binding(pattern, value, print) {
  if (!isListOfParts(pattern)) return `${print(pattern)}=${value}`;
  const fields = pattern.elements.flatMap((element, i) => (element ? [`${i}:${print(element)}`] : []));
  return `{${fields}}=$leading(${value},${pattern.elements.length})`;
}
