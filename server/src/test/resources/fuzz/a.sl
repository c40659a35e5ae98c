(set-logic LIA)
(synth-inv inv ((x Int) (b Bool)))
(define-fun pre ((x Int) (b Bool)) Bool (and (= x (- 1)) (not b)))
(define-fun step ((x Int) (b Bool) (x! Int) (b! Bool)) Bool
  (let ((y (* 2 (mod x 3)))) (and (distinct b b!) (= x! (ite b (+ x y) (div x 2))))))
(define-fun post ((x Int) (b Bool)) Bool (=> b (<= (abs x) 100)))
(inv-constraint inv pre step post) (check-synth)
