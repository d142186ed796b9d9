package org.tspec.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.resource.XtextSyntaxDiagnostic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tspec.model.Binary;
import org.tspec.model.Constant;
import org.tspec.model.Expression;
import org.tspec.model.Temporal;
import org.tspec.model.Unary;
import org.tspec.model.Until;

/** From text to the model, and back to the text. */
class ParserTest {
    private static Constant constant(String text) throws IOException {
        Resource file = TestParser.parse(text);
        assertThat(file.getErrors()).isEmpty();
        return SpecFiles.declarations(file, Constant.class).findFirst().orElseThrow();
    }

    private static String bracketed(Expression part) {
        return switch (part) {
            case Binary binary ->
                "(" + bracketed(binary.getLeft()) + " " + binary.getOperator() + " " + bracketed(binary.getRight())
                        + ")";
            case Until until -> "(" + bracketed(until.getLeft()) + " until " + bracketed(until.getRight()) + ")";
            case Unary unary -> "(" + unary.getOperator() + " " + bracketed(unary.getOperand()) + ")";
            case Temporal temporal -> "(" + temporal.getOperator() + " " + bracketed(temporal.getOperand()) + ")";
            default -> SourceText.text(part);
        };
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 + 2 * -3            | (1 + (2 * (- 3)))
            1 - 2 - 3             | ((1 - 2) - 3)
            not 1 < 2 and a or b  | (((not (1 < 2)) and a) or b)
            a implies b implies c | (a implies (b implies c))
            a until b or c        | (a until (b or c))
            a and always b or c   | (a and (always (b or c)))
            """)
    void operatorsBindAsDocumented(String text, String tree) throws IOException {
        assertThat(bracketed(constant("const x = " + text).getValue())).isEqualTo(tree);
    }

    @Test
    void aNameLosesItsBackticksAndKeepsItsPlace() throws IOException {
        Constant constant = constant("// first\n  const `a b` = 1 /* one */ +\n 2");
        assertThat(constant.getName()).isEqualTo("a b");
        assertThat(SourceText.position(constant)).hasToString("spec.tspec:2:9");
        assertThat(SourceText.text(constant.getValue())).isEqualTo("1 + 2");
    }

    @Test
    void aSyntaxErrorListsTheStatementsOfItsBlock() throws IOException {
        var error = (XtextSyntaxDiagnostic)
                TestParser.parse("scenario S in G {\n banana\n}").getErrors().getFirst();
        assertThat(error.getMessage()).isEqualTo("unexpected 'banana'");
        assertThat(error.getData())
                .containsExactly("a statement of a scenario starts with one of reach, recur, keep, assume");
    }

    @Test
    void theLimitOnOperatorsHoldsForEachStatementByItself() throws IOException {
        String sum = "const a = 1" + " + 1".repeat(300) + "\n";
        assertThat(TestParser.parse(sum + sum).getErrors()).isEmpty();
        assertThat(TestParser.parse(sum + " + 1".repeat(300)).getErrors())
                .singleElement()
                .extracting(Resource.Diagnostic::getMessage)
                .isEqualTo("this expression is too large");
    }

    @Test
    void lexemesSurviveAnOpenQuote() {
        List<Lexeme> lexemes = Lexeme.split("var x in 1..2 \"open\r\n\r\n// c");
        assertThat(lexemes).map(Lexeme::text).containsExactly("var", "x", "in", "1", "..", "2", "\"open", "// c");
        assertThat(lexemes).filteredOn(Lexeme::isKeyword).map(Lexeme::offset).containsExactly(0, 6);
        assertThat(lexemes).filteredOn(Lexeme::isOpen).map(Lexeme::offset).containsExactly(14);
        assertThat(lexemes.getLast().breaks()).isEqualTo(2);
    }

    @Test
    void aLineEndsWithLfCrlfOrCr() {
        var lines = new LineIndex("a\r\nbc\rd\n");
        assertThat(IntStream.range(0, 4).mapToObj(lines::text)).containsExactly("a", "bc", "d", "");
        assertThat(IntStream.of(2, 3, 6).map(lines::lineAt)).containsExactly(0, 1, 2);
        assertThat(lines.lineEnd()).isEqualTo("\r\n");
    }
}
