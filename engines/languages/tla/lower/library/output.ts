/** The modules of CommunityModules for text, pictures and files. */
import type { Library } from './module.js';

export const OUTPUT_MODULES: Library = {
  IOUtils: {
    added: 'zeroPadN',
    inJava: 'atoi',
    text: String.raw`
      atoi(text) ==
        LET sign == SubSeq(text, 1, Lesser(1, Len(text)))
            digits == IF sign \in {"+", "-"} THEN After(text, 1) ELSE text
            noNumber == Undefined("atoi needs the digits of an integer")
            \* It counts downwards, since the least integer has no positive twin.
            Step(sofar, at) ==
              LET place == PlaceOfPart(SubSeq(digits, at, at), "0123456789")
              IN IF place = 0 THEN noNumber ELSE 10 * sofar - (place - 1)
            negated == FoldMembers(1..Len(digits), 0, Step)
        IN IF digits = "" THEN noNumber ELSE IF sign = "-" THEN negated ELSE -negated
      zeroPadN(number, width) ==
        FoldMembers((Len(ToString(number)) + 1)..width, ToString(number), LAMBDA padded, turn : "0" \o padded)`,
  },

  SVG: {
    added: 'SVGElem Image SVGDoc',
    inJava: 'SVGElemToString PointOnLine',
    text: String.raw`
      SVGElem(tag, attributes, parts, words) == [name |-> tag, attrs |-> attributes, children |-> parts, innerText |-> words]
      LOCAL Written(numbers) == [key \in DOMAIN numbers |-> ToString(numbers[key])]
      LOCAL Shape(tag, numbers, more) == SVGElem(tag, Written(numbers) @@ more, <<>>, "")
      Line(a, b, c, d, more) == Shape("line", [x1 |-> a, y1 |-> b, x2 |-> c, y2 |-> d], more)
      Circle(a, b, radius, more) == Shape("circle", [cx |-> a, cy |-> b, r |-> radius], more)
      Rect(a, b, c, d, more) == Shape("rect", [x |-> a, y |-> b, width |-> c, height |-> d], more)
      Image(a, b, c, d, link, more) == [Rect(a, b, c, d, ("xlink:href" :> link) @@ more) EXCEPT !.name = "image"]
      Text(a, b, words, more) == [Shape("text", [x |-> a, y |-> b], more) EXCEPT !.innerText = words]
      Group(parts, attributes) == SVGElem("g", attributes, parts, "")
      Svg(parts, attributes) == SVGElem("svg", attributes, parts, "")
      SVGDoc(content, a, b, c, d, more) ==
        Svg(<<content>>, [xmlns |-> "http://www.w3.org/2000/svg", viewBox |-> Joined(Written(<<a, b, c, d>>), " ")]
                           @@ ("xmlns:xlink" :> "http://www.w3.org/1999/xlink") @@ more)
      RECURSIVE SVGElemToString(_)
      SVGElemToString(element) ==
        LET WithAttribute(sofar, key) == sofar \o " " \o WithAllReplaced(key, "_", "-") \o "='" \o element.attrs[key] \o "'"
            WithChild(sofar, key) == sofar \o SVGElemToString(element.children[key])
            words == WithAllReplaced(WithAllReplaced(element.innerText, "<<", "&lt;&lt;"), ">>", "&gt;&gt;")
            opening == FoldMembers(DOMAIN element.attrs, "<" \o element.name, WithAttribute) \o ">"
        IN FoldMembers(DOMAIN element.children, opening \o words, WithChild) \o "</" \o element.name \o ">"
      \* Each coordinate is rounded towards zero.
      PointOnLine(from, to, parts) ==
        LET Along(a, b) ==
              LET below == a + ((b - a) \div parts)
              IN IF below < 0 /\ (b - a) % Greater(parts, -parts) # 0 THEN below + 1 ELSE below
        IN [x |-> Along(from.x, to.x), y |-> Along(from.y, to.y)]`,
  },

  HTML: {
    text: String.raw`
      LOCAL Lines(lines) == Joined(lines, "\n")
      LOCAL Around(opening, lines, closing) == opening \o "\n" \o Lines(lines) \o "\n" \o closing
      LOCAL Is(key, value) == " " \o key \o "=\"" \o value \o "\""
      LOCAL Element(tag, attributes, lines) == Around("<" \o tag \o attributes \o ">", lines, "</" \o tag \o ">")
      LOCAL Classes(first, others) == Is("class", first \o " " \o Joined(others, " "))

      HTMLFill(template, pairs) == FoldItems(pairs, template, LAMBDA sofar, pair : WithFirstReplaced(sofar, pair[1], pair[2]))
      HTMLNewLine == "<br>"
      HTMLAttribute(key, value) == key \o ": " \o value \o ";"
      HTMLSize(across, down) == HTMLAttribute("width", across) \o " " \o HTMLAttribute("height", down)
      HTMLClass(selector, rules) == Around(selector \o " {", rules, "}")
      HTMLFlexCenterAttributes == "display: flex;\nalign-items: center;\njustify-content: center;"
      HTMLDefaultStyle ==
        ".default_grid {\ndisplay: grid;\n}\n.default_box {\nborder: 1px solid black;\n}\n.default_circle {\nborder-radius: 50%;\n}"
      HTMLStyleSheet(classes) == Element("style", Is("type", "text/css"), <<HTMLDefaultStyle, Lines(classes)>>)

      HTMLScriptFile(path) == "<script" \o Is("src", path) \o "></script>"
      HTMLScript(lines) == Element("script", "", lines)
      HTMLLink(path, relation) == "<link" \o Is("href", path) \o Is("rel", relation) \o "/>"
      HTMLHeader(heading, links, classes) ==
        Element("head", "", <<"<meta charset=\"UTF-8\">\n<title>" \o heading \o "</title>", Lines(links), HTMLStyleSheet(classes)>>)
      HTMLBody(content) == Element("body", "", <<content>>)
      HTMLDocument(head, content, scripts) == Around("<!DOCTYPE html>\n<html>\n" \o head \o "\n" \o content, scripts, "</html>")
      HTMLFrame(key, parts) == Element("div", Is("id", key), parts)
      HTMLGridContainer(key, classes, parts) == Element("div", Is("id", key) \o Classes("default_grid", classes), parts)
      HTMLBox(key, classes, style, parts) ==
        Element("div", Is("id", key) \o Classes("default_box", classes) \o Is("style", style), parts)
      HTMLCircle(key, classes, style, parts) == HTMLBox(key, <<"default_circle">> \o classes, style, parts)
      HTMLText(key, words) == Element("span", Is("id", key), <<words>>)
      HTMLSVG(key, box, style, picture) == Element("svg", Is("id", key) \o Is("viewBox", box) \o Is("style", style), <<picture>>)

      LOCAL ById(key) == "document.getElementById(\"" \o key \o "\")"
      HTMLJSLineElems(from, to) == ById(from) \o ", " \o ById(to)
      LOCAL Leader(from, to, gap, colour, rest) ==
        "new LeaderLine(" \o HTMLJSLineElems(from, to) \o gap \o "{color: '" \o colour \o "', size: " \o rest \o "})"
      HTMLJSLine(from, to, colour, width) == Leader(from, to, ", ", colour, width)
      HTMLJSLineDash(from, to, colour, width) == Leader(from, to, ",  ", colour, width \o ", dash: true")
      HTMLJSKeyListener(handlers) == Around("window.onkeyup = function(event) {\nlet key = event.key.toUpperCase();", handlers, "}")
      HTMLJSNavigationKey(key, path) == "if(key == '" \o key \o "'){\nwindow.location.replace(\"" \o path \o "\");\n}"`,
  },

  CSV: {},
  GraphViz: {},
  ShiViz: { passesOn: 'Toolbox' },
};
